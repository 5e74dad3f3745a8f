"""What every roll shares: its arithmetic, its card, action dice and questions to the GM."""
