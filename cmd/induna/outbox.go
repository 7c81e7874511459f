package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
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

var stoppages = map[store.Cause]string{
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
	if daemon.Founded(settings) {
		err = atDesk(settings, func(desk control.Endpoint, running bool) (err error) {
			serving = running
			listing, err = control.Outbox(desk, control.None{})
			return err
		})
	}
	if err != nil {
		return err
	} else if l.JSON {
		return printJSON(listing)
	}
	when := func(t time.Time) string { return t.In(settings.Zone).Format("2006-01-02 15:04:05 MST") }
	fmt.Printf("%s unsent. %d sent in the last 24 hours", spelling.Count(len(listing.Letters), "letter"), listing.Sent)
	if listing.Budget.PerDay > 0 {
		fmt.Printf(", of a budget of %d", listing.Budget.PerDay)
	}
	if listing.Budget.PerMinute > 0 {
		fmt.Printf("; at most %d go in a minute", listing.Budget.PerMinute)
	}
	fmt.Println(".")
	for _, address := range listing.Held {
		fmt.Printf("Letters from %s are over limits.keyed_letters_per_hour, and wait to be read.\n", address)
	}
	if s := listing.Stopped; s != nil {
		if s.Partial {
			fmt.Printf("\nLetters to different addresses have failed alike since %s, so the account is to blame:\n", when(s.Since))
		} else {
			fmt.Printf("\nNothing has gone since %s, because %s:\n", when(s.Since), stoppages[s.Cause])
		}
		fmt.Printf("  %s\nThe letters are kept, and no clock runs against a player who waits for one.\n", c.commands().Inline(s.Reason))
		c.printHint("For advice, run: `induna doctor`")
		fmt.Println()
		if serving {
			c.printHint("The next try is at %s. To try at once, run: `induna outbox retry`", when(s.Until))
		}
	}
	if !serving && len(listing.Letters) > 0 {
		c.printHint("Mail moves only while the moderator is running. Start it with: `induna serve`")
	}
	if serving && daemon.AtPostOffice(settings.Data) && slices.ContainsFunc(listing.Letters, func(l outbox.Letter) bool { return !postoffice.Serves(l.To) }) {
		fmt.Printf("The built-in post office serves only addresses at %s. Letters to others wait for a mail account.\n", postoffice.Domain)
	}
	if len(listing.Failing) > 0 {
		fmt.Println("\nFailing addresses:")
	}
	for _, f := range listing.Failing {
		fmt.Printf("  %s, since %s: %s\n", f.Address, when(f.Since), cmp.Or(f.Reason, "a letter came back"))
	}
	if len(listing.Letters) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nID\tTO\tGAME\tKIND\tWRITTEN\tSTATE")
	for _, letter := range listing.Letters {
		state := string(letter.State)
		if !letter.NextTry.IsZero() {
			state += ", next try " + when(letter.NextTry)
		}
		if letter.Tries > 0 {
			state += fmt.Sprintf(" (%s: %s)", letter.Fault, letter.Reason)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n", letter.ID, letter.To, cmp.Or(letter.Game, "-"), letter.Kind, when(letter.Written), state)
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
	if !daemon.Founded(settings) {
		return fmt.Errorf("%s holds no club", settings.Data)
	}
	return atDesk(settings, func(desk control.Endpoint, running bool) error {
		switch n, err := control.Retry(desk, r.Letters); {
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
