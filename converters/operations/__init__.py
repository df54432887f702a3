"""What can be done with a document, each a function of documents."""
