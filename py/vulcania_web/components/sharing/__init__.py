"""Getting records off a device and onto another: files, pasted text, links and QR codes.

Public: `offer` to send, and `importing` and `scanning` to receive.
"""
