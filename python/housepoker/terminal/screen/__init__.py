"""The full-screen table. Only `app` and `dialogs` need Textual."""
