"""The HTTP routes. Each checks who is calling, and hands a job or a query to the casino."""
