"""OpenID Connect: taking the tokens of trusted issuers, and signing people in through the first of them."""
