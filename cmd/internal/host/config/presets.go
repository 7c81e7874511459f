package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Preset is what a provider's documents say of its service. The sources are in docs/host/accounts.md.
type Preset struct {
	// Name is the value of mail.provider, and Title what people call it.
	Name, Title string
	IMAP, SMTP  Server
	// PerMinute and PerDay leave room under the quota for mail sent by hand.
	PerMinute, PerDay int
	// NeedsOAuth is true if the provider takes no passwords.
	NeedsOAuth bool
	OAuth      OAuth
	// AppPassword says where to get one, if the account's own password will not do.
	AppPassword string
	// Registration says how to get a client ID.
	Registration string

	// domains are some whose addresses are sure to be the provider's.
	domains []string
}

// Presets lists the providers known by name, and last the one for any other.
func Presets() []Preset {
	gmail := Preset{
		Name: "gmail", Title: "Gmail", PerMinute: 25, PerDay: 450, domains: []string{"gmail.com", "googlemail.com"},
		IMAP: Server{Host: "imap.gmail.com", Port: 993}, SMTP: Server{Host: "smtp.gmail.com", Port: 465},
		// Google's device flow does not allow the mail scope.
		OAuth: OAuth{
			AuthURL: "https://accounts.google.com/o/oauth2/auth", TokenURL: "https://oauth2.googleapis.com/token",
			Scopes: []string{"https://mail.google.com/"},
			// Without these, a second sign-in may bring no refresh token.
			Parameters: map[string]string{"access_type": "offline", "prompt": "consent"},
		},
		AppPassword: "Turn on 2-Step Verification for the Google account, and then make one at https://myaccount.google.com/apppasswords.",
		Registration: `In the Google Cloud console, make an OAuth client of the type "Desktop app", and give its ID and secret. ` +
			`An app left in Testing is signed out after 7 days.`,
	}
	workspace := gmail
	workspace.Name = "google-workspace"
	workspace.Title = "Google Workspace"
	workspace.PerDay = 1800
	workspace.domains = nil

	const entra = "https://login.microsoftonline.com/{tenant}/oauth2/v2.0/"
	microsoft := Preset{
		Name: "microsoft365", Title: "Microsoft 365", PerMinute: 25, PerDay: 9000, NeedsOAuth: true,
		IMAP: Server{Host: "outlook.office365.com", Port: 993}, SMTP: Server{Host: "smtp.office365.com", Port: 587},
		OAuth: OAuth{
			Tenant: "organizations", AuthURL: entra + "authorize", TokenURL: entra + "token", DeviceURL: entra + "devicecode",
			RedirectURL: "http://localhost",
			Scopes:      []string{"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send", "offline_access"},
		},
		Registration: `In Microsoft Entra, register an app for "Mobile and desktop applications" with the redirect address http://localhost, ` +
			`allow public client flows, and give its application (client) ID.`,
	}
	outlook := microsoft
	outlook.Name = "outlook"
	outlook.Title = "Outlook.com"
	outlook.PerDay = 270
	outlook.SMTP.Host = "smtp-mail.outlook.com"
	outlook.OAuth.Tenant = "consumers"
	outlook.Registration = "A personal Microsoft account needs a directory before it can register an app, " +
		"so first sign up for Azure at https://azure.microsoft.com/free, " +
		"or use any account that has a directory. " + microsoft.Registration + " The app must accept personal Microsoft accounts."
	outlook.domains = []string{"outlook.com", "hotmail.com", "hotmail.co.uk", "live.com", "live.co.uk", "msn.com"}

	fastmail := Preset{
		Name: "fastmail", Title: "Fastmail", PerMinute: 25, PerDay: 7200, domains: []string{"fastmail.com", "fastmail.fm"},
		IMAP: Server{Host: "imap.fastmail.com", Port: 993}, SMTP: Server{Host: "smtp.fastmail.com", Port: 465},
		AppPassword: "Make one in Fastmail's settings, under Privacy & Security. The Basic plan has no IMAP or SMTP.",
	}
	other := Preset{Name: OtherProvider, Title: "The provider", PerMinute: 25, PerDay: 450}
	return []Preset{gmail, workspace, outlook, microsoft, fastmail, other}
}

// OtherProvider names the preset that has no servers.
const OtherProvider = "other"

// FindPreset looks a provider up by its name or title. With no name, it is OtherProvider.
func FindPreset(name string) (Preset, error) {
	folded := spelling.Fold(cmp.Or(name, OtherProvider))
	var names []string
	for _, p := range Presets() {
		if folded == spelling.Fold(p.Name) || folded == spelling.Fold(p.Title) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Preset{}, fmt.Errorf("%q is not %s", name, spelling.List(names, "or"))
}

// GuessProvider names the preset that an address's domain points to.
func GuessProvider(address string) string {
	_, domain, _ := strings.Cut(strings.ToLower(address), "@")
	for _, p := range Presets() {
		if slices.Contains(p.domains, domain) {
			return p.Name
		}
	}
	return OtherProvider
}
