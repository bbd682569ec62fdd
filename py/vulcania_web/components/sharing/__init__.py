"""Getting records off a device and onto another: files, pasted text, links and QR codes."""
