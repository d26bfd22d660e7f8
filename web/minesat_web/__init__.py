"""The page's server. It passes a browser's commands to an App, and the App's views back."""
