"""Scripts for working on rigform. They are not installed."""
