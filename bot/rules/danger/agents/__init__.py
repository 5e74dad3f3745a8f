"""An agent's life: creation, Bonds, buying scores back, and death."""
