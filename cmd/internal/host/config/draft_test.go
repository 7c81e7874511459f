package config

import (
	"regexp"
	"strings"
	"testing"
)

func TestAnAnswerStaysText(t *testing.T) {
	const name = `Rorke's "Drift" \n # {{.}} é` + "\u00a0🛡"
	const odd = "x\"\n[post_office]\nweb_port = 1\n\x7f'''"
	text, err := Draft{Name: name, TimeZone: "UTC", Mail: &Mail{
		Address: "club@example.org", Provider: "outlook", Username: odd, OAuth: &OAuth{ClientID: "id", ClientSecret: odd, Scopes: []string{odd, "b"}},
	}}.Text()
	if err != nil {
		t.Fatal(err)
	}
	c, err := load(t, map[string]string{FileName: text})
	if err != nil || c.Club != name || c.Mail.Username != odd || c.Mail.OAuth.ClientSecret != odd || c.Mail.OAuth.Scopes[0] != odd || c.PostOffice.Web == 1 {
		t.Errorf("got %+v, %v from\n%s", c, err, text)
	}
}

func TestCommentedSettingsWorkWhenUncovered(t *testing.T) {
	for _, mail := range []*Mail{nil, {Address: "club@example.org", Provider: "fastmail", PasswordFile: "p"}} {
		text, err := Draft{Name: "Club", TimeZone: "UTC", Mail: mail}.Text()
		if err != nil {
			t.Fatal(err)
		}
		text = regexp.MustCompile(`(?m)^# (\[mail\]|[\w.]+ = )`).ReplaceAllString(text, "$1")
		if c, err := load(t, map[string]string{FileName: text}); err != nil || c.Mail == nil || c.Master == "" {
			t.Errorf("got %v from\n%s", err, text)
		}
	}
}

func TestADraftThatWouldNotLoadIsRefused(t *testing.T) {
	if _, err := (Draft{Name: "Club", TimeZone: "Ulundi"}).Text(); err == nil || !strings.Contains(err.Error(), "time_zone") {
		t.Errorf("got %v", err)
	}
}
