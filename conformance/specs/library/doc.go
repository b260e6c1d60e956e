// Package library holds the specs of saved sites, walks, the search of a live site, and site maps.
package library
