"""The rules of Vulcania. Nothing here touches a browser."""
