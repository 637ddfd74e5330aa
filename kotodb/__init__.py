"""Japanese corpus statistics that live in a database."""
