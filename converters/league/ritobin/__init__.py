"""ritobin text: whole files and fragments."""
