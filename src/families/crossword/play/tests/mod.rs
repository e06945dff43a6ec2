mod mental;
