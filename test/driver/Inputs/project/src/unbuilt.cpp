#error the build leaves this file out
