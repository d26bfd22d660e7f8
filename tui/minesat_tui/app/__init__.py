"""The Textual app. It sends keys and clicks to an App, and draws the views that come back."""
