"""What an editor shows and offers at a place in a text, in no protocol's terms."""
