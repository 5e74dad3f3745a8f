"""A roll and its challenges, from the opening to what stands."""
