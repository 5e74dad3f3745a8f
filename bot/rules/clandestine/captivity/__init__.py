"""What follows a KA: being held, ransom and release."""
