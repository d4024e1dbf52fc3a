"""What the words of requests and offers mean, whoever wrote them."""
