// Package program builds the real induna for a test, writes its settings, and starts and kills it as a daemon.
package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/mailer"
)

// Build compiles induna into a folder, with any flags for go build, and returns its path.
func Build(dir string, flags ...string) (string, error) {
	path := filepath.Join(dir, "induna")
	args := slices.Concat([]string{"build", "-o", path}, flags, []string{"github.com/induna/induna/cmd/induna"})
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building induna: %w\n%s", err, out)
	}
	return path, nil
}

// WriteSettings writes a club's settings and password file for an account. Club is the lines of the [club] table.
// Mail is more lines of the [mail] table, which other tables may follow.
func WriteSettings(tb testing.TB, data string, a mailer.Account, club, mail string) {
	tb.Helper()
	settings := fmt.Sprintf("[club]\n%s\n[mail]\naddress = %q\npassword_file = 'password'\n%s\n", club, a.Address, mail)
	for table, server := range map[string]mailer.Server{"imap": a.IMAP, "smtp": a.SMTP} {
		name, port, _ := strings.Cut(server.Addr, ":")
		settings += fmt.Sprintf("[mail.%s]\nhost = %q\nport = %s\nsecurity = %q\n", table, name, port, server.Security)
	}
	for name, text := range map[string]string{"induna.toml": settings, "password": a.Password} {
		if err := os.WriteFile(filepath.Join(data, name), []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
}

// Configure is WriteSettings for the usual test club, which has a master, a quick bot and no limit on sending.
func Configure(tb testing.TB, data string, a mailer.Account, mail string) {
	tb.Helper()
	WriteSettings(tb, data, a, "bot = 'plain'\nmaster = 'master@club.test'", "per_minute = 0\nper_day = 0\n"+mail)
}
