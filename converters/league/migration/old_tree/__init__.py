"""The explicit tree, for migration alone. Each module has a namesake in schemas/league that walks the own tree."""
