"""What a line of deals means."""
