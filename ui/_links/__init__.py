"""The links from any long text to its document's notebook."""
