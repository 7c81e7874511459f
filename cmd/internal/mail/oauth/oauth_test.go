package oauth

import "testing"

func TestSecretsGoOnlyByHTTPSOrLoopback(t *testing.T) {
	for address, allowed := range map[string]bool{
		"https://login.example.org/token": true, "http://127.0.0.1:8080/token": true, "http://[::1]/": true, "http://localhost/": true,
		"http://login.example.org/token": false, "http://localhost.example.org/": false, "http://127.0.0.1@example.org/": false,
		"login.example.org/token": false, "ftp://127.0.0.1/": false, "": false,
	} {
		if err := CheckEndpoint(address); (err == nil) != allowed {
			t.Errorf("%q: %v", address, err)
		}
	}
	for address, allowed := range map[string]bool{"127.0.0.1:80": true, "[::1]:80": true, "192.0.2.1:80": false} {
		if err := requireLoopback("tcp", address, nil); (err == nil) != allowed {
			t.Errorf("%q: %v", address, err)
		}
	}
}
