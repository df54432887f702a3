"""JSON, YAML and msgpack: the forms that hold a document of any kind."""
