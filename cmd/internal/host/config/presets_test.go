package config

import (
	"fmt"
	"strings"
	"testing"
)

// These tests only read what was parsed. None may connect to a provider.
func TestPresetsAndTheirOverrides(t *testing.T) {
	const (
		password = "\npassword_env = 'X'"
		app      = "\noauth.client_id = 'x'"
	)
	for settings, want := range map[string]string{
		"provider = 'Gmail'" + password:       "{imap.gmail.com 993 tls} {smtp.gmail.com 465 tls} 25 450",
		"provider = 'google-workspace'" + app: "25 1800 https://oauth2.googleapis.com/token [https://mail.google.com/] device=",
		"provider = 'fastmail'" + password:    "{imap.fastmail.com 993 tls} {smtp.fastmail.com 465 tls} 25 7200",
		"provider = 'Outlook.com'" + app:      "{smtp-mail.outlook.com 587 starttls} 25 270 https://login.microsoftonline.com/consumers/oauth2/v2.0/token",
		"provider = 'Microsoft 365'" + app:    "offline_access] device=https://login.microsoftonline.com/organizations/oauth2/v2.0/devicecode",

		"provider = 'microsoft365'\noauth.tenant = 'example.org'" + app:  "/example.org/oauth2/v2.0/token",
		"provider = 'microsoft365'\nsmtp.security = 'TLS'" + password:    "{smtp.office365.com 465 tls}",
		"provider = 'gmail'\nsmtp.port = 587\nper_day = 0" + password:    "{smtp.gmail.com 587 starttls} 25 0",
		"provider = 'gmail'\nimap.host = 'imap.example.org'" + password:  "{imap.example.org 993 tls} {smtp.gmail.com",
		"provider = 'gmail'\noauth.scopes = ['a']\nper_minute = 3" + app: "3 450 https://oauth2.googleapis.com/token [a]",
	} {
		c, err := load(t, map[string]string{FileName: "[mail]\naddress = 'club@example.org'\n" + settings})
		if err != nil {
			t.Fatalf("%q: %v", settings, err)
		}
		got := fmt.Sprint(c.Mail.IMAP, c.Mail.SMTP, c.PerMinute, c.PerDay)
		if o := c.Mail.OAuth; o != nil {
			got += fmt.Sprintf(" %s %s device=%s", o.TokenURL, o.Scopes, o.DeviceURL)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", settings, got, want)
		}
	}
}

func TestTheProviderIsGuessedFromTheDomain(t *testing.T) {
	for domain, want := range map[string]string{"GMail.com": "gmail", "hotmail.com": "outlook", "gmail.com.example.org": OtherProvider} {
		if got := GuessProvider("club@" + domain); got != want {
			t.Errorf("%s: got %s", domain, got)
		}
	}
}
