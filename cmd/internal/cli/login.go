package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/induna/induna/cmd/internal/cli/console"
	"github.com/induna/induna/cmd/internal/mail/oauth"
)

type loginCommand struct {
	Device bool `help:"Sign in by typing a code on another device, where the provider allows it."`
}

func (l loginCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	switch {
	case err != nil:
		return err
	case settings.Mail == nil:
		return errors.New("the club has no mail account to sign in to; set one up with: `induna init --force`")
	case settings.Mail.OAuth == nil:
		return errors.New("this account logs in with a password, so there is nothing to sign in to; try it with: `induna doctor`")
	}
	client, err := settings.Mail.OAuthClient()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, 20*time.Minute, errors.New("nobody signed in; to try again, run: `induna login`"))
	defer cancel()
	if l.Device {
		err = client.SignInByDevice(ctx, func(page, code string) {
			fmt.Printf("On any device, open this page:\n\n%s\n\nType the code %s, and sign in as %s.\n",
				console.Wrap("    ", page), console.Wrap("", code), client.Username)
		})
	} else {
		err = signInByBrowser(ctx, client)
	}
	if err == nil {
		fmt.Printf("\nSigned in. The tokens are in %s, where a running moderator will find them.\nNext, "+
			"try the account:\n\n    %s\n",
			client.File, c.command("doctor"))
	}
	return err
}

func signInByBrowser(ctx context.Context, client oauth.Client) error {
	signIn, err := client.SignInByBrowser()
	if err != nil {
		return err
	}
	fmt.Printf("Open this link in a browser, and sign in as %s:\n\n    %s\n", client.Username, signIn.Link)
	host := console.New(ctx, os.Stdin, os.Stdout)
	host.Say("If the browser is on another machine, it will end at a page that cannot be loaded. " +
		"Copy that page's whole address, paste it here and press Enter.")
	go func() {
		// With no input, there is still the browser to wait for.
		for {
			line, err := host.Line()
			if err != nil {
				return
			}
			if line == "" {
				continue
			}
			err = signIn.Paste(line)
			if err == nil {
				return
			}
			host.Say("Try again: " + err.Error())
		}
	}()
	return signIn.Wait(ctx)
}
