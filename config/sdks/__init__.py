"""Makes the SDKs. `document` reads OpenAPI, and each language has a module that writes its part."""
