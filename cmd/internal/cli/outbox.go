package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
)

type outboxCommand struct {
	List  outboxListCommand `cmd:"" default:"withargs" help:"List unsent letters and failing addresses."`
	Retry retryCommand      `cmd:"" help:"Try letters again now, even those that were given up."`
}

type outboxListCommand struct {
	JSON bool `help:"Print JSON."`
}

// stopCauses says why no mail is going, after "because".
var stopCauses = map[store.StoppageCause]string{
	store.Unreachable:   "the mail server cannot be reached",
	store.LoginRefused:  "the mail server refuses the login",
	store.SenderRefused: "the mail server will not send from the club's address",
	store.QuotaSpent:    "the provider says that the account has sent too much",

	store.AccountBlocked: "the provider refuses the account's letters, whoever they are for",
	store.ServerBusy:     "the mail server is busy",
	store.LoginThrottled: "the mail server has put off the login, as it does after too many",
}

func (l outboxListCommand) Run(c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	listing := outbox.Listing{Letters: []outbox.Letter{}, Failing: []outbox.Failing{}, Budget: settings.Budget}
	serving := false
	if instance.Founded(settings) {
		err = withEndpoint(settings, func(endpoint control.Endpoint, running bool) (err error) {
			serving = running
			listing, err = control.Outbox(endpoint, control.None{})
			return err
		})
	}
	if err != nil {
		return err
	}
	if l.JSON {
		return PrintJSON(listing)
	}
	outboxPrinter{Listing: listing, club: c, settings: settings, serving: serving}.printSummary()
	return printLetters(listing.Letters, settings.Zone)
}

// outboxPrinter prints the state of the outbox for a person.
type outboxPrinter struct {
	outbox.Listing
	club     club
	settings config.Config
	serving  bool
}

func exactTime(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("2006-01-02 15:04:05 MST")
}

func (p outboxPrinter) printSummary() {
	fmt.Printf("%s unsent. %d sent in the last 24 hours", spelling.Count(len(p.Letters), "letter"), p.Sent)
	if p.Budget.PerDay > 0 {
		fmt.Printf(", of a budget of %d", p.Budget.PerDay)
	}
	if p.Budget.PerMinute > 0 {
		fmt.Printf("; at most %d go in a minute", p.Budget.PerMinute)
	}
	fmt.Println(".")
	for _, address := range p.Held {
		fmt.Printf("Letters from %s are over limits.keyed_letters_per_hour, and wait to be read.\n", address)
	}
	p.printStop()
	if !p.serving && len(p.Letters) > 0 {
		p.club.printHint("Mail moves only while the moderator is running. Start it with: `induna serve`")
	}
	unserved := func(l outbox.Letter) bool { return !postoffice.Serves(l.To) }
	if p.serving && localmail.InUse(p.settings.Data) && slices.ContainsFunc(p.Letters, unserved) {
		fmt.Printf("The built-in post office serves only addresses at %s. Letters to others wait for a mail account.\n",
			postoffice.Domain)
	}
	if len(p.Failing) > 0 {
		fmt.Println("\nFailing addresses:")
	}
	for _, f := range p.Failing {
		fmt.Printf("  %s, since %s: %s\n", f.Address, exactTime(f.Since, p.settings.Zone), cmp.Or(f.Reason, "a letter came back"))
	}
}

// printStop says why no mail is going, if none is.
func (p outboxPrinter) printStop() {
	s := p.Stopped
	if s == nil {
		return
	}
	if s.Partial {
		fmt.Printf("\nLetters to different addresses have failed alike since %s, so the account is to blame:\n",
			exactTime(s.Since, p.settings.Zone))
	} else {
		fmt.Printf("\nNothing has gone since %s, because %s:\n", exactTime(s.Since, p.settings.Zone), stopCauses[s.Cause])
	}
	fmt.Printf("  %s\nThe letters are kept, and no clock runs against a player who waits for one.\n",
		p.club.commands().Inline(s.Reason))
	p.club.printHint("For advice, run: `induna doctor`")
	fmt.Println()
	if p.serving {
		p.club.printHint("The next try is at %s. To try at once, run: `induna outbox retry`", exactTime(s.Until, p.settings.Zone))
	}
}

func printLetters(letters []outbox.Letter, zone *time.Location) error {
	if len(letters) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nID\tTO\tGAME\tKIND\tWRITTEN\tSTATE")
	for _, letter := range letters {
		state := string(letter.State)
		if !letter.NextTry.IsZero() {
			state += ", next try " + exactTime(letter.NextTry, zone)
		}
		if letter.Tries > 0 {
			state += fmt.Sprintf(" (%s: %s)", letter.Fault, letter.Reason)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n",
			letter.ID, letter.To, cmp.Or(letter.Game, "-"), letter.Kind, exactTime(letter.Written, zone), state)
	}
	return table.Flush()
}

type retryCommand struct {
	Letters []string `arg:"" optional:"" name:"id-or-address" sep:"none" help:"Which letters; by default, all."`
}

func (r retryCommand) Run(c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	if !instance.Founded(settings) {
		return fmt.Errorf("%s holds no club", settings.Data)
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, running bool) error {
		n, err := control.Retry(endpoint, r.Letters)
		switch {
		case err != nil:
			return err
		case n == 0:
			fmt.Println("There are no unsent letters.")
		case running:
			c.printHint("%s will be tried as soon as the budget has room. To see, run: `induna outbox`", spelling.Count(n, "letter"))
		default:
			c.printHint("%s will be tried when the moderator is running. Start it with: `induna serve`", spelling.Count(n, "letter"))
		}
		return nil
	})
}
