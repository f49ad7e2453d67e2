"""The ChemHex page and its API."""
