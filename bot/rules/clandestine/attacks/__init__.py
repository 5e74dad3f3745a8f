"""An AA or a KA, from the perception roll to the transcript."""
