// Package trust holds the specs of pins, identities and their stores.
package trust
