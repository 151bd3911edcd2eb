"""Still and moving pictures of the product."""
