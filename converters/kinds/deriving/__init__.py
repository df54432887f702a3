"""`derive`: a kind file from the published schemas of its versions."""
