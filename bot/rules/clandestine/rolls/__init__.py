"""Forum dice, the hits that they score, enhancers and the odds."""
