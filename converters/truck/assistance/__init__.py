"""What an editor shows and offers in truck text."""
