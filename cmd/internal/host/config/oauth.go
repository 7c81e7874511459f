package config

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/mail/oauth"
)

// OAuth is the [mail.oauth] table: the app that the host has registered with the provider.
type OAuth struct {
	ClientID     string            `toml:"client_id"`
	ClientSecret string            `toml:"client_secret"`
	Tenant       string            `toml:"tenant"`
	AuthURL      string            `toml:"auth_url"`
	TokenURL     string            `toml:"token_url"`
	DeviceURL    string            `toml:"device_url"`
	RedirectURL  string            `toml:"redirect_url"`
	Scopes       []string          `toml:"scopes"`
	Parameters   map[string]string `toml:"parameters"`
	TokenFile    string            `toml:"token_file"`
}

var tenantName = regexp.MustCompile(`^(\w[\w.-]*)?$`)

func (o *OAuth) resolve(preset OAuth, folder string) error {
	o.ClientID = strings.TrimSpace(o.ClientID)
	if o.ClientID == "" {
		return errors.New("mail.oauth.client_id is missing; it is the ID of the app that you register with the provider")
	}
	o.Tenant = cmp.Or(o.Tenant, preset.Tenant)
	if !tenantName.MatchString(o.Tenant) {
		return errors.New("mail.oauth.tenant must be your organisation's ID or domain name")
	}
	for _, e := range []struct {
		key      string
		address  *string
		preset   string
		optional bool
	}{
		{key: "auth_url", address: &o.AuthURL, preset: preset.AuthURL},
		{key: "token_url", address: &o.TokenURL, preset: preset.TokenURL},
		{key: "device_url", address: &o.DeviceURL, preset: preset.DeviceURL, optional: true},
	} {
		*e.address = strings.ReplaceAll(cmp.Or(*e.address, e.preset), "{tenant}", o.Tenant)
		if *e.address == "" && e.optional {
			continue
		}
		if *e.address == "" {
			return fmt.Errorf("mail.oauth.%s is missing", e.key)
		}
		if err := oauth.CheckEndpoint(*e.address); err != nil {
			return fmt.Errorf("mail.oauth.%s %w", e.key, err)
		}
	}
	o.RedirectURL = cmp.Or(o.RedirectURL, preset.RedirectURL, "http://127.0.0.1")
	if err := oauth.CheckRedirect(o.RedirectURL); err != nil {
		return fmt.Errorf("mail.oauth.redirect_url %w", err)
	}
	if o.Scopes == nil {
		o.Scopes = preset.Scopes
	}
	if o.Parameters == nil {
		o.Parameters = maps.Clone(preset.Parameters)
	}
	o.TokenFile = cmp.Or(o.TokenFile, "token.json")
	return resolvePath("mail.oauth.token_file", &o.TokenFile, folder)
}

// OAuthClient returns the registered app of an account whose OAuth is not nil.
func (m *Mail) OAuthClient() (c oauth.Client, err error) {
	o := m.OAuth
	c = oauth.Client{
		ID: o.ClientID, Secret: o.ClientSecret, AuthURL: o.AuthURL, TokenURL: o.TokenURL, DeviceURL: o.DeviceURL,
		RedirectURL: o.RedirectURL, Scopes: o.Scopes, Parameters: o.Parameters, Username: m.Username, File: o.TokenFile,
	}
	if m.CAFile == "" {
		return c, nil
	}
	// Mail servers with a private authority may still leave signing in to a public service.
	c.Roots, err = x509.SystemCertPool()
	if err != nil {
		c.Roots = x509.NewCertPool()
	}
	return c, m.addAuthorities(c.Roots)
}
