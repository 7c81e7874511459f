package config

import (
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/host/health"
)

func TestTheHealthTable(t *testing.T) {
	const club = "[club]\nmaster = 'master@example.org'\n[health]\n"
	master := health.Alerts{To: "master@example.org", After: time.Hour}
	for _, c := range []struct {
		text, at string
		alerts   health.Alerts
	}{
		{"", "", master},
		{"port = 9825", "127.0.0.1:9825", master},
		{"port = 9825\nhost = 'localhost'\nalert_to = 'Off'", "127.0.0.1:9825", health.Alerts{After: time.Hour}},
		{"port = 80\nhost = '::'\nalert_to = 'host@example.org'\nalert_after = '2d'", "[::]:80", health.Alerts{To: "host@example.org", After: 48 * time.Hour}},
	} {
		got, err := parse(club+c.text, "")
		if err != nil || got.Alerts != c.alerts || got.Endpoints.IsValid() != (c.at != "") || c.at != "" && got.Endpoints.String() != c.at {
			t.Errorf("%q: %v, %+v, %v", c.text, got.Endpoints, got.Alerts, err)
		}
	}
	for text, want := range map[string]string{
		"port = 0": "health.port must be from 1", "port = 65536": "health.port must be from 1", "port = '80'": "whole number",
		"host = '0.0.0.0'": "without health.port", "port = 80\nhost = '127.0.0.1:80'": "not an IP address alone",
		"alert_after = 'soon'": "health.alert_after", "alert_to = 'me'": "health.alert_to must be", "alert_to = 'Moderator@club.test'": "moderator's own",
	} {
		if _, err := parse(club+text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
