// Package doctor tries out a club's settings and mail account, and says what is
// wrong in words that a club secretary can act on.
//
// It checks the files (files.go), logs in to both servers (servers.go), and sends
// the account one letter (letter.go). It opens no other letter, and founds no club.
// The advice for each failure is in connection.go and refusals.go.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/cli/console"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/system/shell"
)

// Doctor examines one club.
type Doctor struct {
	Out io.Writer
	// Commands names the club in the commands that are advised.
	Commands shell.Commands
	// Timeout is the longest wait for a server's answer, and Wait for the test letter.
	Timeout, Wait time.Duration

	config config.Config
	// running is true if a daemon is serving the club.
	running         bool
	problems, notes int
	lastAdvice      string
}

// Run prints each finding as it is made, and fails if any is a problem.
func (d *Doctor) Run(ctx context.Context, load func() (config.Config, error)) error {
	var err error
	d.config, err = load()
	if err != nil {
		d.problem("The settings cannot be used.", "Correct this in a plain text editor: "+err.Error(), nil)
	} else {
		d.checkClub(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted before the checks were finished")
	case d.problems == 1:
		return errors.New("found 1 problem")
	case d.problems > 1:
		return fmt.Errorf("found %d problems", d.problems)
	}
	verdict := "All is well."
	if d.notes > 0 {
		verdict = "Mail works, but do read the notes."
	}
	if !d.running {
		verdict += " Start the moderator with:\n\n    " + d.Commands.Line("serve")
	}
	fmt.Fprintf(d.Out, "\n%s\n", verdict)
	return nil
}

func (d *Doctor) checkClub(ctx context.Context) {
	d.checkFiles()
	if d.config.Mail == nil {
		d.checkPostOffice(ctx)
	} else {
		d.checkAccount(ctx)
	}
}

func (d *Doctor) say(label, text string) {
	shown := d.Commands.DisplayWrapped(text, func(prose string) string {
		lead := fmt.Sprintf("%-9s", label)
		label = ""
		return console.Wrap(lead, prose)
	})
	fmt.Fprintln(d.Out, shown)
	if strings.HasSuffix(text, "`") {
		fmt.Fprintln(d.Out)
	}
}

func (d *Doctor) ok(format string, args ...any) { d.say("ok", fmt.Sprintf(format, args...)) }

// note is for what does not stop play.
func (d *Doctor) note(format string, args ...any) {
	d.notes++
	d.say("note", fmt.Sprintf(format, args...))
}

// problem gives what failed, what to do, and the words to pass on to the provider's help endpoint.
func (d *Doctor) problem(what, advice string, detail error) {
	d.problems++
	d.say("PROBLEM", what)
	if advice == d.lastAdvice {
		advice = "The cause is the same as above."
	} else {
		d.lastAdvice = advice
	}
	d.say("", advice)
	if detail != nil {
		// The advice has given any command that the detail would.
		cause, _, _ := strings.Cut(detail.Error(), "; run: `")
		d.say("", fmt.Sprintf("(Detail: %.500s)", cause))
	}
}
