"""The page's server. It passes a browser's actions to a desk, and the desk's views back."""
