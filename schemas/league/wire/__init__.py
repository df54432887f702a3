"""The values that a bin can store, and how a document spells them."""
