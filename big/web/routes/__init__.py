"""What the page can ask the server to do. Each module has a table `routes`."""
