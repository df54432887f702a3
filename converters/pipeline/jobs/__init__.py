"""What can be done to one file's content. A job is plain data, so that it can be sent to a worker."""
