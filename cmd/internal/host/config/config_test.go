package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
)

const account = `[mail]
address = "club@example.org"
password_file = "password"
imap.host = "imap.example.org"
smtp = { host = "smtp.example.org", port = 587 }
`

const outlook = "[mail]\naddress = 'club@example.org'\nprovider = 'outlook'\n"

func load(t *testing.T, files map[string]string) (Config, error) {
	t.Helper()
	data := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(data, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(data, "")
}

func TestNoFileMeansThePostOffice(t *testing.T) {
	c, err := load(t, nil)
	if err != nil || c.Mail != nil || c.Address != "moderator@club.test" || c.Pace != 72*time.Hour || c.Limits != message.DefaultLimits() {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := Load(t.TempDir(), "absent.toml"); err == nil {
		t.Error("a named file may not be absent")
	}
}

func TestAnAccountSavedOnWindows(t *testing.T) {
	c, err := load(t, map[string]string{FileName: "\ufeff" + strings.ReplaceAll(account, "\n", "\r\n"), "password": "\ufeffopen sesame\r\n"})
	if err != nil {
		t.Fatal(err)
	}
	want := mailer.Account{
		Address: "club@example.org", Username: "club@example.org", Password: "open sesame", Timeout: 2 * time.Minute,
		IMAP: mailer.Server{Addr: "imap.example.org:993", Security: mailer.ImplicitTLS},
		SMTP: mailer.Server{Addr: "smtp.example.org:587", Security: mailer.StartTLS},
	}
	if got, err := c.Mail.Account(); err != nil || got != want || c.Address != want.Address {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPasswordFromTheEnvironment(t *testing.T) {
	c, err := load(t, map[string]string{FileName: strings.Replace(account, `password_file = "password"`, `password_env = "TEST_PASSWORD"`, 1)})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Mail.Account(); err == nil {
		t.Error("an unset variable was accepted")
	}
	t.Setenv("TEST_PASSWORD", "open sesame")
	if got, err := c.Mail.Account(); err != nil || got.Password != "open sesame" {
		t.Errorf("got %v", err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(account, from, to, 1) }
	for text, want := range map[string]string{
		"[club]\nadmission = 'secret'": "open, approval or closed", "[club]\nadmission = 'approval'": "needs club.master",
		"[club]\nlate = 'sulk'": "club.late", "[club]\ngrace = 'some'": "club.grace", "[club]\nnewsletter = '5m'": "a day or more",
		"[club]\nvacation_days = -1": "from 0 to 365", "[club]\nprovisional_games = 0": "1 or more",
		"[backup]\nevery = 'daily'": "backup.every", "[backup]\nkeep = -1": "backup.keep", "[backup]\nlogbook_in_mailbox = 'no'": "true or false",
		"[archive]\nfolder = '.'": "would publish the secrets", "[archive]\nfolder = 'www'\n[backup]\nfolder = 'www/old'": "would publish the secrets",
		"[club]\nnime = 'x'":                         "line 2: club.nime is not a setting",
		"[club]\nname = 3":                           "line 2: this setting must be text",
		"[limits]\ntext_lines = '9'":                 "line 2: this setting must be a whole number",
		"mail = 'x'":                                 "line 1: this is a table",
		"[club\n":                                    "line 1: ",
		"[club]\ntime_zone = 'Ulundi'":               "club.time_zone",
		"[club]\nturn_time = 'soon'":                 "club.turn_time",
		"[club]\nname = \"a\\nBcc: x\"":              "club.name",
		"[limits]\ntext_lines = 0":                   "limits.text_lines must",
		"[post_office]\nweb_port = -1":               "[post_office]",
		"[post_office]\nimap_port = 70000":           "[post_office]",
		account + "password = 'hunter2'":             "line 6: the password does not belong",
		account + "imap.security = 'none'":           "would send the password in clear",
		account + "imap.security = 'ssl'":            "security must be",
		account + "password_env = 'X'":               "one of mail.password_file",
		edit("imap.example.org", "imap.example:993"): "mail.imap.host must be a name alone",
		edit(`imap.host = "imap.example.org"`, ""):   "mail.imap.host is missing",
		account + "provider = 'gmial'":               "mail.provider: \"gmial\" is not gmail,",
		account + "mechanism = 'xoauth2'":            "with a password it must be PLAIN or LOGIN",
		account + "oauth.client_id = 'x'":            "not both",
		account + "oauth.scopes = 'x'":               "line 6: this setting must be a list",
		account + "junk_folder = 3":                  "line 6: this setting must be text",
		outlook:                                      "mail.oauth.client_id is missing",
		outlook + "oauth = { client_id = 'x', token_url = 'http://login.example.org/' }": "mail.oauth.token_url would send secrets in clear",
		outlook + "oauth = { client_id = 'x', redirect_url = 'http://example.org/' }":    "mail.oauth.redirect_url must be on this machine",
		outlook + "oauth = { client_id = 'x', tenant = '../x' }":                         "mail.oauth.tenant must",
		edit(`password_file = "password"`, "oauth.client_id = 'x'"):                      "mail.oauth.auth_url is missing",
		edit("club@example.org", "club"):                                                 "not a mail address",
	} {
		_, err := load(t, map[string]string{FileName: text})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), FileName) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheDocumentedSettingsLoad(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/host/accounts.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := strings.Split(string(page), "```toml\n")[1:]
	if len(examples) == 0 {
		t.Error("the page has no example")
	}
	for _, example := range examples {
		example, _, _ = strings.Cut(example, "```")
		if c, err := load(t, map[string]string{FileName: example}); err != nil || c.Mail == nil {
			t.Errorf("got %+v, %v", c, err)
		}
	}
	page, err = os.ReadFile("../../../../docs/reference/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range settingsOf(reflect.TypeFor[settingsFile](), "") {
		if !strings.Contains(string(page), "`"+key) {
			t.Errorf("%s is not on the page", key)
		}
	}
}

// settingsOf lists the dotted names of the settings in a table, and in the tables below it.
func settingsOf(table reflect.Type, prefix string) (keys []string) {
	for field := range table.Fields() {
		key := field.Tag.Get("toml")
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case key == "" || key == "-":
		case inner.Kind() == reflect.Struct:
			keys = append(keys, settingsOf(inner, prefix+key+".")...)
		default:
			keys = append(keys, prefix+key)
		}
	}
	return keys
}
