"""An agent's life: creation, Signatures, Bonds, buying scores back, and death."""
