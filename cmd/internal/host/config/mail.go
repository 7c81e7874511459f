package config

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/mail/oauth"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// Mail is the [mail] table: an account with a provider.
type Mail struct {
	Address      string           `toml:"address"`
	Provider     string           `toml:"provider"`
	Username     string           `toml:"username"`
	Mechanism    mailer.Mechanism `toml:"mechanism"`
	PasswordFile string           `toml:"password_file"`
	PasswordEnv  string           `toml:"password_env"`
	CAFile       string           `toml:"ca_file"`
	Poll         string           `toml:"poll"`
	Timeout      string           `toml:"timeout"`
	JunkFolder   mailbox.Folder   `toml:"junk_folder"`
	// PerMinute and PerDay are nil if the file does not give them.
	PerMinute *int   `toml:"per_minute"`
	PerDay    *int   `toml:"per_day"`
	IMAP      Server `toml:"imap"`
	SMTP      Server `toml:"smtp"`
	// OAuth is nil if the account logs in with a password.
	OAuth *OAuth `toml:"oauth"`

	// Preset is the provider's, or the one for any other.
	Preset  Preset `toml:"-"`
	timeout time.Duration
}

// Server is [mail.imap] or [mail.smtp].
type Server struct {
	Host     string          `toml:"host"`
	Port     int             `toml:"port"`
	Security mailer.Security `toml:"security"`
}

func (s Server) server() mailer.Server {
	return mailer.Server{Addr: net.JoinHostPort(s.Host, strconv.Itoa(s.Port)), Security: s.Security}
}

// resolve fills in whichever of port and security the other implies, and the rest from a preset.
func (s *Server) resolve(table string, preset Server, tlsPort, plainPort int) error {
	s.Host = cmp.Or(strings.TrimSpace(s.Host), preset.Host)
	s.Security = mailer.Security(strings.ToLower(string(s.Security)))
	if s.Security == "" {
		s.Port = cmp.Or(s.Port, preset.Port)
	}
	if s.Security == "" && (s.Port == plainPort || s.Port == 25) {
		s.Security = mailer.StartTLS
	}
	s.Security = cmp.Or(s.Security, mailer.ImplicitTLS)
	if s.Security == mailer.ImplicitTLS {
		s.Port = cmp.Or(s.Port, tlsPort)
	}
	s.Port = cmp.Or(s.Port, plainPort)
	switch {
	case s.Host == "":
		return fmt.Errorf("%s.host is missing; give it, or mail.provider", table)
	case strings.ContainsAny(s.Host, ":/ ") && net.ParseIP(s.Host) == nil:
		return fmt.Errorf("%s.host must be a name alone; the port has a setting of its own", table)
	case !isPort(s.Port):
		return fmt.Errorf("%s.port must be from 1 to 65535", table)
	}
	if err := s.server().Check(); err != nil {
		return fmt.Errorf("%s: %w", table, err)
	}
	return nil
}

// resolve checks the account. Its files are found from the settings file's folder.
func (m *Mail) resolve(folder string) (err error) {
	if m.Address == "" {
		return errors.New("mail.address is missing")
	}
	m.Address, err = message.ParseAddress(m.Address)
	if err != nil {
		return fmt.Errorf("mail.address: %w", err)
	}
	m.Username = cmp.Or(m.Username, m.Address)
	m.Preset, err = FindPreset(m.Provider)
	if err != nil {
		return fmt.Errorf("mail.provider: %w", err)
	}
	if err := m.resolveLogin(folder); err != nil {
		return err
	}
	return errors.Join(
		resolvePath("mail.password_file", &m.PasswordFile, folder),
		resolvePath("mail.ca_file", &m.CAFile, folder),
		m.IMAP.resolve("mail.imap", m.Preset.IMAP, 993, 143),
		m.SMTP.resolve("mail.smtp", m.Preset.SMTP, 465, 587),
	)
}

func (m *Mail) resolveLogin(folder string) error {
	kind := "a password"
	suitable := []mailer.Mechanism{mailer.Plain, mailer.Login}
	password := m.PasswordFile != "" || m.PasswordEnv != ""
	switch {
	case m.OAuth != nil && password:
		return errors.New("give a password or a [mail.oauth] table, but not both")
	case m.OAuth != nil || m.Preset.NeedsOAuth && !password:
		kind = "OAuth"
		suitable = []mailer.Mechanism{mailer.OAuthBearer, mailer.XOAuth2}
		m.OAuth = cmp.Or(m.OAuth, &OAuth{})
		if err := m.OAuth.resolve(m.Preset.OAuth, folder); err != nil {
			return err
		}
	case (m.PasswordFile == "") == (m.PasswordEnv == ""):
		return errors.New("give one of mail.password_file and mail.password_env, or a [mail.oauth] table")
	}
	m.Mechanism = mailer.Mechanism(strings.ToUpper(string(m.Mechanism)))
	if m.Mechanism != "" && !slices.Contains(suitable, m.Mechanism) {
		return fmt.Errorf("mail.mechanism: with %s it must be %s, or be left out", kind, spelling.List(suitable, "or"))
	}
	return nil
}

// Account reads the password and certificates, which most commands do not need.
func (m *Mail) Account() (mailer.Account, error) {
	a := mailer.Account{
		Address: m.Address, Username: m.Username, Mechanism: m.Mechanism,
		IMAP: m.IMAP.server(), SMTP: m.SMTP.server(), Timeout: m.timeout,
	}
	var err error
	if m.OAuth == nil {
		a.Password, err = m.password()
	} else {
		source := &oauth.Source{Now: time.Now}
		source.Client, err = m.OAuthClient()
		a.Tokens = source
	}
	if err != nil || m.CAFile == "" {
		return a, err
	}
	a.Roots = x509.NewCertPool()
	return a, m.addAuthorities(a.Roots)
}

func (m *Mail) password() (string, error) {
	if m.PasswordEnv != "" {
		// A file of variables saved on Windows leaves a carriage return on each.
		if password := strings.TrimRight(os.Getenv(m.PasswordEnv), "\r\n"); password != "" {
			return password, nil
		}
		// The variable is not named: a password put there by mistake would be logged.
		return "", errors.New("the environment variable named by mail.password_env is not set")
	}
	text, err := readText(m.PasswordFile)
	if err != nil {
		return "", fmt.Errorf("mail.password_file: %w", err)
	}
	text = strings.TrimSpace(text)
	if text == "" || hasControl(text) {
		return "", fmt.Errorf("mail.password_file: %s must hold the password alone, on one line", m.PasswordFile)
	}
	return text, nil
}

func (m *Mail) addAuthorities(pool *x509.CertPool) error {
	certificates, err := readFile(m.CAFile)
	if err != nil {
		return fmt.Errorf("mail.ca_file: %w", err)
	}
	if !pool.AppendCertsFromPEM([]byte(certificates)) {
		return fmt.Errorf("mail.ca_file: %s holds no PEM certificate, which Windows calls Base-64 encoded X.509", m.CAFile)
	}
	return nil
}

// applyAccount checks the [mail] table, and fills in what follows from it.
func (c *Config) applyAccount(folder string) (err error) {
	if err := c.Mail.resolve(folder); err != nil {
		return err
	}
	c.Address = c.Mail.Address
	c.PerMinute = *cmp.Or(c.Mail.PerMinute, &c.Mail.Preset.PerMinute)
	c.PerDay = *cmp.Or(c.Mail.PerDay, &c.Mail.Preset.PerDay)
	if c.PerMinute < 0 || c.PerDay < 0 {
		return errors.New("mail.per_minute and mail.per_day must be 1 or more, or 0 for no limit")
	}
	c.Mail.timeout, err = Duration("mail.timeout", cmp.Or(c.Mail.Timeout, "2m"))
	if err != nil {
		return err
	}
	c.Poll, err = Duration("mail.poll", cmp.Or(c.Mail.Poll, "1m"))
	return err
}
