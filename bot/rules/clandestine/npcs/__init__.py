"""Characters whom nobody need prepare: ready ones, NPCs who answer, and the training contract."""
