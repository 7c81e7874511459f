// Package mailstack gives a test its own Postfix and Dovecot on loopback.
package mailstack

import (
	"crypto/x509"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/induna/induna/mailer"
)

// Stack is a running mail system, in which any name@club.test is a mailbox.
type Stack struct {
	// Dir holds its settings, logs and mail.
	Dir string
	// Env is what .ci/mail-stack printed, such as IMAP_PORT and MAIL_CA.
	Env map[string]string

	roots *x509.CertPool
}

// Start runs .ci/mail-stack with some of its options, given as NAME=VALUE, until
// the test ends. Where it cannot run, the test is skipped, except in CI.
func Start(t testing.TB, options ...string) Stack {
	t.Helper()
	for _, program := range []string{"/usr/sbin/postfix", "/usr/lib/dovecot/imap", "/usr/lib/dovecot/lmtp"} {
		if _, err := os.Stat(program); err == nil && os.Geteuid() == 0 {
			continue
		}
		if os.Getenv("CI") != "" {
			t.Fatal("Postfix, Dovecot and root are needed in CI")
		}
		t.Skip("skipped: needs Postfix, Dovecot and root")
	}
	// The servers need a short path that other users can enter, which t.TempDir is not.
	dir, err := os.MkdirTemp("/tmp", "induna-mail") //nolint:usetesting // See above.
	if err != nil {
		t.Fatal(err)
	}
	// With -trimpath, this file's own path is not known.
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	script := func(action string) string {
		var complaint strings.Builder
		command := exec.Command("bash", filepath.Join(filepath.Dir(string(module)), ".ci/mail-stack"), action, dir)
		command.Env = append(os.Environ(), options...)
		command.Stderr = &complaint
		out, err := command.Output()
		if err != nil {
			t.Fatalf("mail-stack %s: %v\n%s", action, err, &complaint)
		}
		return string(out)
	}
	t.Cleanup(func() {
		script("stop")
		_ = os.RemoveAll(dir) // A server's last child may still be writing its log.
	})
	s := Stack{Dir: dir, Env: map[string]string{}, roots: x509.NewCertPool()}
	for line := range strings.FieldsSeq(script("start")) {
		name, value, _ := strings.Cut(line, "=")
		s.Env[name] = value
	}
	if authority, err := os.ReadFile(s.Env["MAIL_CA"]); err != nil || !s.roots.AppendCertsFromPEM(authority) {
		t.Fatalf("reading the mail system's certificate: %v", err)
	}
	return s
}

// Account is a mailbox, reached with STARTTLS or with implicit TLS.
func (s Stack) Account(address string, security mailer.Security) mailer.Account {
	at := func(port string) mailer.Server {
		return mailer.Server{Addr: net.JoinHostPort(s.Env["MAIL_HOST"], s.Env[port]), Security: security}
	}
	a := mailer.Account{Address: address, Username: address, Password: s.Env["MAIL_PASSWORD"], Roots: s.roots}
	a.IMAP = at("IMAPS_PORT")
	a.SMTP = at("SMTPS_PORT")
	if security == mailer.StartTLS {
		a.IMAP = at("IMAP_PORT")
		a.SMTP = at("SUBMISSION_PORT")
	}
	return a
}
