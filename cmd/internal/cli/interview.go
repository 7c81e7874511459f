package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/induna/induna/cmd/internal/cli/console"
	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/mailer/message"
)

// interview fills in what the flags of induna init leave out.
type interview struct {
	initCommand
	console *console.Console
	// earlier is the settings that are being replaced, if any.
	earlier config.Earlier
	// err is the first failure, after which nothing more is asked.
	err error
}

// run returns the settings file's text, and the password if one was typed.
func (t *interview) run() (text, password string, err error) {
	a := &t.Account
	if !t.PostOffice && a.Address == "" {
		t.askAboutClub()
	}
	draft := config.Draft{Name: cmp.Or(t.Name, "Induna"), TimeZone: cmp.Or(t.TimeZone, "UTC"), Master: t.Master}
	switch {
	case t.err != nil:
		return "", "", t.err
	case *a == accountFlags{}:
		text, err = draft.Text()
		return text, "", err
	case t.PostOffice:
		return "", "", errors.New("--post-office cannot go with the flags for a mail account")
	}
	draft.Mail, err = a.mail()
	if err != nil {
		return "", "", err
	}
	// Any other mistake is found before the host is troubled for a password.
	text, err = draft.Text()
	if err != nil || draft.Mail.PasswordFile != passwordName {
		return text, "", err
	}
	question := console.Question{Text: "Password (not shown)", Hidden: true}
	if preset, _ := config.FindPreset(draft.Mail.Provider); preset.AppPassword != "" {
		t.console.Say(preset.Title + " needs an app password, and not the account's own. " + preset.AppPassword)
		question.Text = "App password (not shown)"
	}
	t.ask(&password, question)
	return text, password, t.err
}

// clubSettings names the settings under [club] that the host has given.
func (t *interview) clubSettings() []string {
	var given []string
	for name, answer := range map[string]string{"club.name": t.Name, "club.time_zone": t.TimeZone, "club.master": t.Master} {
		if answer != "" {
			given = append(given, name)
		}
	}
	return given
}

// ask puts a question, unless a flag has answered it.
func (t *interview) ask(answer *string, q console.Question) {
	if t.err == nil && *answer == "" {
		*answer, t.err = t.console.Ask(q)
	}
}

func (t *interview) say(text string) {
	if t.err == nil {
		t.console.Say(text)
	}
}

// checkWith makes a parser into a question's check.
func checkWith[T any](parse func(string) (T, error)) func(string) error {
	return func(answer string) error {
		_, err := parse(answer)
		return err
	}
}

func (t *interview) askAboutClub() {
	fmt.Println("Press Enter to take the answer in brackets. All can be changed later.")
	t.ask(&t.Name, console.Question{
		Text:    "The club's name",
		Default: cmp.Or(t.earlier.Text("club.name"), "Induna"),
		Check:   checkWith(func(name string) (string, error) { return config.Draft{Name: name}.Text() }),
	})
	t.ask(&t.TimeZone, console.Question{
		Text:    "Its time zone, such as Europe/London",
		Default: cmp.Or(t.earlier.Text("club.time_zone"), "UTC"),
		Check:   checkWith(clock.ParseZone),
	})
	t.say("The moderator needs a mailbox of its own, since it handles all new mail there. " +
		"With none, Induna runs a post office for this machine only.")
	a := &t.Account
	t.ask(&a.Address, console.Question{
		Text:     "The moderator's address, or Enter for none",
		Optional: *a == accountFlags{},
		Check:    checkWith(message.ParseAddress),
	})
	if a.Address == "" {
		return
	}
	master := console.Question{
		Text:    "Your own address, for news of trouble",
		Default: t.earlier.Text("club.master"),
		Check:   checkWith(message.ParseAddress),
	}
	if master.Default == "" {
		master.Text += ", or Enter for none"
		master.Optional = true
	}
	t.ask(&t.Master, master)
	t.askAboutProvider()
}

func (t *interview) askAboutProvider() {
	a := &t.Account
	if a.Provider == "" {
		var names []string
		for _, p := range config.Presets() {
			names = append(names, p.Name)
		}
		t.say("Providers: " + strings.Join(names, ", ") + ".")
	}
	t.ask(&a.Provider, console.Question{
		Text:    "The moderator's provider",
		Default: config.GuessProvider(a.Address),
		Check:   checkWith(config.FindPreset),
	})
	preset, err := config.FindPreset(a.Provider)
	t.err = cmp.Or(t.err, err)
	switch {
	case preset.Name == config.OtherProvider:
		t.say(`The provider's help pages name its two servers. If they give ports, add them, as in "smtp.example.org:587".`)
		check := checkWith(func(text string) (config.Server, error) { return parseServer(text, "") })
		t.ask(&a.IMAP, console.Question{Text: "The server for reading mail (IMAP)", Check: check})
		t.ask(&a.SMTP, console.Question{Text: "The server for sending mail (SMTP)", Check: check})
		t.ask(&a.Username, console.Question{Text: "The login name, or Enter if it is the address", Optional: true})
	case a.PasswordFile+a.PasswordEnv+a.ClientID == "" && preset.Registration != "":
		t.askAboutApp(preset)
	}
}

func (t *interview) askAboutApp(preset config.Preset) {
	a := &t.Account
	if preset.NeedsOAuth {
		t.say(preset.Title + " takes no passwords, only OAuth. " + preset.Registration)
		t.ask(&a.ClientID, console.Question{Text: "The client ID"})
		return
	}
	t.say(preset.Title + " takes an app password, which is simplest, or OAuth. For OAuth: " + preset.Registration)
	t.ask(&a.ClientID, console.Question{Text: "The client ID, or Enter to use an app password", Optional: true})
	if a.ClientID != "" {
		t.ask(&a.ClientSecret, console.Question{Text: "The client secret (not shown)", Hidden: true})
	}
}

// mail turns the answers into a [mail] table.
func (a accountFlags) mail() (*config.Mail, error) {
	m := &config.Mail{
		Address:     a.Address,
		Provider:    cmp.Or(a.Provider, config.GuessProvider(a.Address)),
		Username:    a.Username,
		PasswordEnv: a.PasswordEnv,
	}
	preset, err := config.FindPreset(m.Provider)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--provider: %w", err)
	case preset.Name == config.OtherProvider && (a.IMAP == "" || a.SMTP == ""):
		return nil, errors.New("name the provider with --provider, or its servers with --imap and --smtp")
	case a.ClientID != "":
		m.OAuth = &config.OAuth{
			ClientID: a.ClientID, ClientSecret: a.ClientSecret, Tenant: a.Tenant,
			AuthURL: a.AuthURL, TokenURL: a.TokenURL, DeviceURL: a.DeviceURL, Scopes: strings.Fields(a.Scopes),
		}
	case a.ClientSecret+a.Tenant+a.AuthURL+a.TokenURL+a.DeviceURL+a.Scopes != "":
		return nil, errors.New("OAuth needs --client-id")
	case a.PasswordFile+a.PasswordEnv != "":
	case preset.NeedsOAuth:
		return nil, fmt.Errorf("%s takes no passwords, so --client-id is needed (%s)", preset.Title, preset.Registration)
	default:
		m.PasswordFile = passwordName
	}
	m.IMAP, err = parseServer(a.IMAP, a.IMAPSecurity)
	if err != nil {
		return nil, err
	}
	m.SMTP, err = parseServer(a.SMTP, a.SMTPSecurity)
	if err != nil {
		return nil, err
	}
	m.CAFile, err = fullPath("--ca-file", a.CAFile)
	if err != nil {
		return nil, err
	}
	if a.PasswordFile != "" {
		m.PasswordFile, err = fullPath("--password-file", a.PasswordFile)
	}
	return m, err
}

// fullPath finds a file that a flag names, since the daemon may run in another folder. An empty name stays empty.
func fullPath(flag, file string) (string, error) {
	if file == "" {
		return "", nil
	}
	if _, err := os.Stat(file); err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	return filepath.Abs(file)
}
