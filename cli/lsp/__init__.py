"""The language server: the protocol's terms for what `validate`, `fix`, `fmt` and a form's assistant say."""
