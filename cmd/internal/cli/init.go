package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/cli/console"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store/atomicfile"
)

type initCommand struct {
	Name       string `help:"The club's name."`
	TimeZone   string `placeholder:"ZONE" help:"The zone in which deadlines are shown, such as Europe/London."`
	Master     string `placeholder:"ADDRESS" help:"Who runs the club by mail, and is told of trouble."`
	PostOffice bool   `help:"Ask nothing, and use the built-in post office."`
	Force      bool   `help:"Set the mail account up afresh, and keep the other settings. Each file that is replaced is kept as NAME.old."`

	Account accountFlags `embed:"" group:"A mail account"`
}

type accountFlags struct {
	Address      string `help:"The moderator's address. With this, nothing is asked but the password, which may be piped in."`
	Provider     string `placeholder:"NAME" help:"gmail, google-workspace, outlook, microsoft365, fastmail or other; by default, guessed from the address."`
	Username     string `placeholder:"NAME" help:"The login, if it is not the address."`
	IMAP         string `name:"imap" placeholder:"HOST[:PORT]" help:"The server for reading mail."`
	SMTP         string `name:"smtp" placeholder:"HOST[:PORT]" help:"The server for sending mail."`
	IMAPSecurity string `name:"imap-security" placeholder:"KIND" help:"tls or starttls, if the port does not say which; or none, for a server on this machine."`
	SMTPSecurity string `name:"smtp-security" placeholder:"KIND" help:"The same, for sending."`
	CAFile       string `name:"ca-file" placeholder:"FILE" help:"The certificate of a private authority."`
	PasswordFile string `placeholder:"FILE" xor:"login" help:"Use the password that is in this file."`
	PasswordEnv  string `placeholder:"NAME" xor:"login" help:"Use the password that will be in this environment variable."`
	ClientID     string `placeholder:"ID" xor:"login" help:"Use OAuth, as the app with this ID."`
	ClientSecret string `placeholder:"TEXT" help:"The app's secret, if it has one."`
	Tenant       string `placeholder:"ID" help:"The Microsoft 365 organisation, for an app that is limited to it."`
	AuthURL      string `placeholder:"URL" help:"Another provider's OAuth sign-in page."`
	TokenURL     string `placeholder:"URL" help:"Its token endpoint."`
	DeviceURL    string `placeholder:"URL" help:"Its device endpoint, if it has one."`
	Scopes       string `placeholder:"LIST" help:"Its scopes for mail, with spaces between."`
}

// passwordName is the file, beside the settings, for a password that is typed in.
const passwordName = "password.txt"

func (i initCommand) Run(ctx context.Context, c club) error {
	data, err := c.enter()
	if err != nil {
		return err
	}
	path := cmp.Or(c.Config, filepath.Join(data, config.FileName))
	if err := i.mayWrite(path); err != nil {
		return err
	}
	earlier, err := config.ReadEarlier(path)
	if err != nil && exists(path) {
		fmt.Fprintf(os.Stderr, "Warning: no setting can be kept from %s: %v.\n", path, err)
	}
	answers := interview{initCommand: i, earlier: earlier, console: console.New(ctx, os.Stdin, os.Stdout)}
	text, password, err := answers.run()
	if err != nil {
		return fmt.Errorf("%w; nothing was written", err)
	}
	text, leftOut, err := earlier.CarryInto(text, answers.clubSettings())
	if err != nil {
		return fmt.Errorf("%w; nothing was written", err)
	}
	if _, err := datadir.Make(data); err != nil {
		return err
	}
	if err := atomicfile.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if password != "" {
		if err := i.write(filepath.Join(filepath.Dir(path), passwordName), password+"\n"); err != nil {
			return err
		}
	}
	if err := i.write(path, text); err != nil {
		return err
	}
	if len(leftOut) > 0 {
		answers.console.Say("These settings were the old account's, or cannot be used, " +
			"and are only in the old file: " + strings.Join(leftOut, ", ") + ".")
	}
	printNextSteps(c, answers.Account)
	return nil
}

func printNextSteps(c club, account accountFlags) {
	fmt.Printf("\nNext:\n\n")
	step := func(command, why string) { fmt.Printf("    %s\n        %s\n", c.command(command), why) }
	if account.ClientID != "" {
		step("login", "signs in to the mail account")
	}
	if account.Address == "" {
		step("serve", "starts the moderator and its own post office, and prints a link to play at")
		return
	}
	step("doctor", "tries the account, and explains anything that is wrong")
	step("serve", "starts the moderator; one that is running does not see these settings until it is started again")
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (i initCommand) mayWrite(path string) error {
	if exists(path) && !i.Force {
		return fmt.Errorf("%s exists already; to replace it, add --force", path)
	}
	return nil
}

// write makes a new file that only its owner can read.
func (i initCommand) write(path, text string) error {
	// A run that was killed may have got this far. Nor may a repeated run lose the file that the first one kept.
	if present, err := os.ReadFile(path); err == nil && string(present) == text {
		fmt.Println("No change was needed in", path)
		return os.Chmod(path, secretMode)
	}
	if err := i.mayWrite(path); err != nil {
		return err
	}
	if exists(path) {
		if err := atomicfile.KeepAs(path, path+".old"); err != nil {
			return err
		}
		fmt.Printf("Kept the old file as %s.old\n", path)
	}
	if err := atomicfile.WriteFile(path, []byte(text), secretMode); err != nil {
		return err
	}
	fmt.Println("Wrote", path)
	return nil
}

// parseServer reads HOST or HOST:PORT.
func parseServer(text, security string) (config.Server, error) {
	s := config.Server{Host: text, Security: mailer.Security(security)}
	if host, port, err := net.SplitHostPort(text); err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return s, fmt.Errorf("%q is not a server such as mail.example.org or mail.example.org:993", text)
		}
		s.Host = host
		s.Port = int(number)
	}
	return s, nil
}
