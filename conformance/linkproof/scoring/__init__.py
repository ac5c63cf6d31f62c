"""How much failures matter: shares of cases, and estimates for real text and real pages."""
