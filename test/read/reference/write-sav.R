# Writes synthetic SPSS files with haven, one for each compression. Run from this folder: Rscript write-sav.R
library(haven)
people <- data.frame(id = c("007", "008", "009", "010"))
people$diagnosis <- labelled_spss(c(1, 2, 9, 1), c(Schizophrenia = 1, Bipolar = 2, Unknown = 9), na_values = 9, label = "Discharge diagnosis")
people$rating_with_a_long_name <- labelled_spss(c(0, 3, 97, 2), c(absent = 0, severe = 3), na_range = c(90, 99))
people$Größe <- c(180.5, -100, NA, 152)
people$admitted <- as.Date(c("2020-01-31", NA, "1950-02-03", "1999-12-31"))
people$seen <- as.POSIXct(c("2020-01-31 10:30:00", NA, NA, NA), tz = "UTC")
people$ward <- labelled_spss(c("north-wing", "gone", "south-wing", "north-wing"), c(North = "north-wing"), na_values = "gone")
people$story <- c(strrep("é漢 ", 100) |> trimws(), "", "short", "x")
people$last <- 1:4
for (compression in c("none", "byte", "zsav")) write_sav(people, paste0(compression, ".sav"), compress = compression)
