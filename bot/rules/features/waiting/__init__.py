"""What play waits for, who is told of it, the GM's desk and `/play`."""
