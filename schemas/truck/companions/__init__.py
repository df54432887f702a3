"""The files that go with a truck: add-on parts, skins and tuneups."""
